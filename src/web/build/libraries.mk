# Builds GLib, PCRE2, yajl, libcsv, libpsl, zlib and libarchive for WebAssembly, as libraries.a and
# include/ in the current folder, from what fetch-sources.sh has put in sources/. Their licences go
# to licences.txt.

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
zlib := $(patsubst %,sources/zlib/%.c,adler32 crc32 deflate inffast inflate inftrees trees zutil)

# It reads raw, tar, zip and gzip, and writes raw, zip and gzip.
archive := $(patsubst %,sources/libarchive/libarchive/archive_%.c, \
	  acl check_magic cryptor digest entry entry_sparse entry_xattr hmac options ppmd8 random rb \
	  string string_sprintf util virtual \
	  read read_add_passphrase read_open_fd read_open_file read_open_filename read_open_memory \
	  read_set_options read_support_filter_gzip \
	  $(addprefix read_support_format_,empty raw tar zip) \
	  write write_add_filter_gzip write_open_file write_open_memory write_set_format \
	  write_set_format_raw write_set_format_zip write_set_options write_set_passphrase)

$(archive:.c=.o): flags = -DHAVE_CONFIG_H
$(psl:.c=.o): flags = -DENABLE_BUILTIN -DHAVE_STRINGS_H -DHAVE_ALLOCA_H -DPACKAGE_VERSION='""'
$(psl:.c=.o): sources/libpsl/src/suffixes_dafsa.h
$(glib:.c=.o): flags = -DGLIB_COMPILATION -DG_LOG_DOMAIN='"GLib"' -DG_DISABLE_CAST_CHECKS \
	-Isources/glib2.0 -Isources/glib2.0/glib
$(pcre2:.c=.o) sources/pcre2/src/chartables.o: flags = -DHAVE_CONFIG_H -DHAVE_MEMMOVE \
	-DSUPPORT_UNICODE -DSUPPORT_PCRE2_8 -DPCRE2_CODE_UNIT_WIDTH=8

objects := $(patsubst %.c,%.o,$(glib) $(pcre2) $(psl) $(zlib) $(archive) $(others)) \
	sources/pcre2/src/chartables.o

libraries.a: $(objects) licences.txt
	rm -f $@ && emar qcs $@ $(objects)

licences.txt: $(addprefix sources/, yajl/COPYING libpsl/COPYING libpsl/src/LICENSE.chromium \
	  zlib/LICENSE libarchive/COPYING) $(wildcard sources/pcre2/LICENCE*)
	cat $^ >$@

%.o: %.c include/glibconfig.h
	emcc -Os -w -Iinclude $(flags) -c $< -o $@

sources/pcre2/src/chartables.c:
	cp sources/pcre2/src/pcre2_chartables.c.dist $@

sources/libpsl/src/suffixes_dafsa.h: /usr/share/publicsuffix/public_suffix_list.dat
	python3 sources/libpsl/src/psl-make-dafsa --output-format=cxx+ $< $@

# GLib's headers are this machine's, which are of the same version as the source. GIO is not built:
# ../stand-ins has the little of it that the page calls.
include/glibconfig.h: $(addprefix $(here), glibconfig.sed glib-config.h.in archive-config.h.in)
	mkdir -p include/yajl
	cp $(here)glib-config.h.in sources/glib2.0/config.h
	cp $(here)archive-config.h.in sources/libarchive/libarchive/config.h
	cp sources/pcre2/src/config.h.generic sources/pcre2/src/config.h
	cp sources/pcre2/src/pcre2.h.generic include/pcre2.h
	cp sources/yajl/src/api/*.h include/yajl
	cp sources/libcsv/csv.h sources/zlib/{zlib,zconf}.h \
	  sources/libarchive/libarchive/{archive,archive_entry}.h include
	cp -r "$$(pkg-config --variable=includedir glib-2.0)"/glib-2.0/* \
	  /usr/include/libpsl.h $(here)../../../filter/fallback/murmurhash.h include
	sed -f $(here)glibconfig.sed \
	  "$$(pkg-config --variable=libdir glib-2.0)/glib-2.0/include/glibconfig.h" >$@
