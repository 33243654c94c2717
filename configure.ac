AC_INIT([splaycache], [0.1.0])
AC_CONFIG_SRCDIR([src/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_AWK
AC_SYS_LARGEFILE
: ${AR_FLAGS=cr}
AM_PROG_AR
LT_INIT
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

dnl Few systems but Debian package libmurmurhash. The others get the code in filter/fallback.
AC_ARG_WITH([libmurmurhash],
  [AS_HELP_STRING([--without-libmurmurhash], [use our own MurmurHash3 even if it is installed])])
AS_IF([test "$with_libmurmurhash" != no],
  [PKG_CHECK_EXISTS([libmurmurhash], [MURMURHASH=libmurmurhash])])
AC_SUBST([MURMURHASH])
AM_CONDITIONAL([OWN_MURMURHASH], [test -z "$MURMURHASH"])

PKG_CHECK_MODULES([FILTER], [glib-2.0 >= 2.72 $MURMURHASH])
dnl With a newer GLib, this warns of calls that 2.72 lacks, and not of those deprecated since.
FILTER_CFLAGS="$FILTER_CFLAGS -DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72"
FILTER_CFLAGS="$FILTER_CFLAGS -DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_72"
PKG_CHECK_MODULES([DEPS],
  [gio-2.0 gmodule-no-export-2.0 ncursesw yajl libarchive zlib libzstd sqlite3 libpsl cairo])
PKG_CHECK_VAR([GLIB_COMPILE_RESOURCES], [gio-2.0], [glib_compile_resources])
dnl libcsv has no pkg-config file.
AC_CHECK_LIB([csv], [csv_parse], [DEPS_LIBS="$DEPS_LIBS -lcsv"],
  [AC_MSG_ERROR([libcsv is missing (Debian: libcsv-dev)])])

dnl Only `make check` needs CUnit; without it that target says so and fails.
PKG_CHECK_MODULES([CUNIT], [cunit], [], [AC_MSG_WARN([no CUnit, so `make check` will not build])])

dnl Only the benchmark uses libbloom, as the peer.
AC_CHECK_LIB([bloom], [bloom_check],
  [AC_SUBST([BLOOM_LIBS], [-lbloom]) AC_SUBST([BLOOM_CFLAGS], [-DHAVE_LIBBLOOM])])

dnl Named here so that Automake leaves the search for the tests to make.
AC_SUBST([SCRIPT_TESTS], ['$(script_tests)'])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
