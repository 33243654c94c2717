# Builds ../splaycache.html. `make web` runs this in a folder of its own.

top := $(abspath $(dir $(lastword $(MAKEFILE_LIST)))../../..)
here := $(top)/src/web/build
page := $(top)/src/web/page

# Debian's Emscripten keeps the modules that it needs here, whichever Node runs it.
export NODE_PATH := /usr/share/nodejs

# Whole folders are compiled into an archive, from which the linker takes what the page calls.
folders := filter cache src

# Left out: whatever uses a library that is not built. ../stand-ins supplies what the page misses.
native_headers := <(sqlite3|cairo.*|gmodule|curses)\.h>|/snapshot\.h"
sources := $(filter-out src/main.c src/manual/% src/util/progress.c src/trace/io/stamp.c \
	src/trace/browser/process.c, \
	$(shell cd $(top) && grep -rLE --include='*.c' 'include.*($(native_headers))' $(folders)))
objects := $(patsubst %.c,objects/%.o,$(sort $(sources)))
data := $(shell find $(top)/data -type f)

exports := _malloc,_free,$(shell grep -oE 'sc_web_[a-z]+' $(top)/src/web/exports.h | \
	sed 's/^/_/' | paste -sd,)

.DELETE_ON_ERROR:

# Each line "@include FILE" of page.html gives way to that file.
../splaycache.html: $(page)/page.html page.css page.js worker.js engine.js engine.base64 notices.txt
	awk '$$1 != "@include" { print; next } { while ((getline line <$$2) > 0) print line }' $< >$@

page.css: $(wildcard $(page)/*.css)
	esbuild --log-level=warning --bundle --minify $(page)/page.css --outfile=$@

page.js worker.js: %.js: $(wildcard $(page)/*.ts)
	esbuild --log-level=warning --bundle --minify --target=es2020 $(page)/$*.ts --outfile=$@

engine.base64: engine.js
	base64 -w 0 engine.wasm >$@

# GLib calls functions through pointers of other types, which WebAssembly traps unless it is told.
engine.js: engine.a libraries.a $(data) $(here)/page.mk $(here)/library.js
	emcc -O2 engine.a libraries.a -o $@ --no-entry -sMODULARIZE -sEXPORT_NAME=loadEngine \
	  -sENVIRONMENT=worker -sEMULATE_FUNCTION_POINTER_CASTS -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=1GB \
	  -sEXPORTED_FUNCTIONS=$(exports) -sEXPORTED_RUNTIME_METHODS=UTF8ToString,FS,ENV \
	  -lworkerfs.js --js-library $(here)/library.js \
	  --embed-file $(top)/data@/splaycache

engine.a: $(objects) $(here)/page.mk
	rm -f $@ && emar qcs $@ $(objects)

objects/%.o: $(top)/%.c | libraries.a include/zstd.h
	@mkdir -p $(@D)
	emcc -std=c11 -O2 -ffp-contract=off -D_GNU_SOURCE -I$(top) -I.. -isystem include -MMD -MP \
	  -c $< -o $@

libraries.a: sources/fetched $(addprefix $(here)/, libraries.mk glibconfig.sed glib-config.h.in \
	  archive-config.h.in)
	$(MAKE) -f $(here)/libraries.mk && touch $@

include/zstd.h: | libraries.a
	cp /usr/include/zstd*.h include

sources/fetched: $(here)/fetch-sources.sh
	rm -rf sources && bash $(here)/fetch-sources.sh sources && touch $@

# The licences of what is linked in, for a comment at the page's end.
notices.txt: $(here)/notices.txt $(top)/LICENSE libraries.a
	cat $(here)/notices.txt $(top)/LICENSE licences.txt | sed 's/--*/-/g' >$@

-include $(objects:.o=.d)
