# Builds ../splaycache.html. `make web` runs this in a folder of its own.

top := $(abspath $(dir $(lastword $(MAKEFILE_LIST)))../../..)
here := $(top)/src/web/build
page := $(top)/src/web/page

# Debian's Emscripten keeps the modules that it needs here, whichever Node runs it.
export NODE_PATH := /usr/share/nodejs

# Whole folders are compiled into an archive, from which the linker takes what the page calls.
folders := filter cache $(addprefix src/, util trace settings generate report session screen \
	lesson quiz web)

# Left out: whatever uses a library that is not built. ../stand-ins supplies what the page misses.
native_headers := <(archive|zlib|sqlite3|cairo.*|gmodule)\.h>|/(snapshot|picture)\.h"
sources := $(shell cd $(top) && grep -rLE --include='*.c' 'include.*($(native_headers))' $(folders))
objects := $(patsubst %.c,objects/%.o,$(sort $(sources)))
data := $(shell find $(top)/data -type f)

exports := _malloc,_free,_sc_web_menu,_sc_web_show,_sc_web_add_file,_sc_web_replay

.DELETE_ON_ERROR:

# Each line "@include FILE" of page.html gives way to that file.
../splaycache.html: $(page)/page.html page.css page.js engine.js engine.base64 notices.txt
	awk '$$1 != "@include" { print; next } { while ((getline line <$$2) > 0) print line }' $< >$@

page.css: $(wildcard $(page)/*.css)
	esbuild --log-level=warning --bundle --minify $(page)/page.css --outfile=$@

page.js: $(wildcard $(page)/*.ts)
	esbuild --log-level=warning --bundle --minify --target=es2020 $(page)/main.ts --outfile=$@

engine.base64: engine.js
	base64 -w 0 engine.wasm >$@

# GLib calls functions through pointers of other types, which WebAssembly traps unless it is told.
engine.js: engine.a libraries.a $(data) $(here)/page.mk
	emcc -O2 engine.a libraries.a -o $@ --no-entry -sMODULARIZE -sEXPORT_NAME=loadEngine \
	  -sENVIRONMENT=web -sEMULATE_FUNCTION_POINTER_CASTS -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=1GB \
	  -sEXPORTED_FUNCTIONS=$(exports) -sEXPORTED_RUNTIME_METHODS=UTF8ToString \
	  --embed-file $(top)/data@/splaycache

engine.a: $(objects)
	rm -f $@ && emar qcs $@ $^

objects/%.o: $(top)/%.c | libraries.a
	@mkdir -p $(@D)
	emcc -std=c11 -O2 -ffp-contract=off -D_GNU_SOURCE -I$(top) -isystem include -MMD -MP \
	  -c $< -o $@

libraries.a: sources/fetched $(addprefix $(here)/, libraries.mk glibconfig.sed glib-config.h.in)
	$(MAKE) -f $(here)/libraries.mk && touch $@

sources/fetched:
	rm -rf sources && bash $(here)/fetch-sources.sh sources && touch $@

# The licences of what is linked in, for a comment at the page's end.
notices.txt: $(here)/notices.txt $(top)/LICENSE sources/fetched
	cat $(here)/notices.txt $(top)/LICENSE sources/yajl/COPYING sources/libpsl/COPYING \
	  sources/libpsl/src/LICENSE.chromium sources/pcre2/LICENCE | sed 's/--*/-/g' >$@

-include $(objects:.o=.d)
