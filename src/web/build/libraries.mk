# Builds GLib, PCRE2, yajl, libcsv and libpsl for WebAssembly, as libraries.a and include/ in the current
# folder, from what fetch-sources.sh has put in sources/.

.DEFAULT_GOAL = libraries.a
SHELL = bash
here := $(dir $(lastword $(MAKEFILE_LIST)))

# Left out: Windows, tracing, files that others include, and the test runner.
glib := $(filter-out %win32.c %win32-helper.c %-private.c %/win_iconv.c %/docs.c %/gtrace.c \
	  %/gtester.c, $(wildcard sources/glib2.0/glib/*.c)) \
	sources/glib2.0/glib/glib-private.c sources/glib2.0/glib/libcharset/localcharset.c
pcre2 := $(filter-out %_dftables.c %_fuzzsupport.c %_jit_match.c %_jit_misc.c %_jit_test.c \
	  %_printint.c %_ucptables.c, $(wildcard sources/pcre2/src/pcre2_*.c))
others := $(filter-out %_version.c, $(wildcard sources/yajl/src/*.c)) sources/libcsv/libcsv.c
psl := $(wildcard sources/libpsl/src/*.c)

$(psl:.c=.o): flags = -DENABLE_BUILTIN -DHAVE_STRINGS_H -DHAVE_ALLOCA_H -DPACKAGE_VERSION='""'
$(psl:.c=.o): sources/libpsl/src/suffixes_dafsa.h
$(glib:.c=.o): flags = -DGLIB_COMPILATION -DG_LOG_DOMAIN='"GLib"' -DG_DISABLE_CAST_CHECKS \
	-Isources/glib2.0 -Isources/glib2.0/glib
$(pcre2:.c=.o) sources/pcre2/src/chartables.o: flags = -DHAVE_CONFIG_H -DHAVE_MEMMOVE \
	-DSUPPORT_UNICODE -DSUPPORT_PCRE2_8 -DPCRE2_CODE_UNIT_WIDTH=8

libraries.a: $(patsubst %.c,%.o,$(glib) $(pcre2) $(psl) $(others)) sources/pcre2/src/chartables.o
	rm -f $@ && emar rcs $@ $^

%.o: %.c include/glibconfig.h
	emcc -Os -w -Iinclude $(flags) -c $< -o $@

sources/pcre2/src/chartables.c:
	cp sources/pcre2/src/pcre2_chartables.c.dist $@

sources/libpsl/src/suffixes_dafsa.h: /usr/share/publicsuffix/public_suffix_list.dat
	python3 sources/libpsl/src/psl-make-dafsa --output-format=cxx+ $< $@

# GIO and libmurmurhash are not built, so the headers that ../stand-ins implement are this machine's.
include/glibconfig.h: $(here)glibconfig.sed $(here)glib-config.h.in
	mkdir -p include/yajl include/glib/deprecated
	cp $(here)glib-config.h.in sources/glib2.0/config.h
	cp sources/pcre2/src/config.h.generic sources/pcre2/src/config.h
	cp sources/pcre2/src/pcre2.h.generic include/pcre2.h
	cp sources/glib2.0/glib/glib.h sources/libcsv/csv.h include
	cp sources/glib2.0/glib/*.h include/glib
	cp sources/glib2.0/glib/deprecated/*.h include/glib/deprecated
	cp sources/yajl/src/api/*.h include/yajl
	cp -r "$$(pkg-config --variable=includedir gio-2.0)"/glib-2.0/{gio,gobject,gmodule.h,glib-object.h} \
	  /usr/include/{murmurhash,libpsl}.h include
	sed -f $(here)glibconfig.sed \
	  "$$(pkg-config --variable=libdir glib-2.0)/glib-2.0/include/glibconfig.h" >$@
