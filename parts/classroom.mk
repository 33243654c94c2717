# Sources, data and tests: classroom.
libapp_a_SOURCES += \
	src/cli/generate.c \
	src/generate/browse.c \
	src/generate/loop.c \
	src/generate/model.c src/generate/model.h \
	src/generate/ranks.c src/generate/ranks.h \
	src/generate/scan.c \
	src/generate/web.c src/generate/web.h \
	src/generate/zipf.c
resources += data/demo.csv
script_tests += tests/scenario/generate.sh
