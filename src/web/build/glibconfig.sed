# Turns this machine's glibconfig.h into one for WebAssembly, where a long and a pointer have 32 bits.
s/signed long g\(u*\)int64;/signed long long g\1int64;/
/INT64_CONSTANT(val)\t/s/L)$/LL)/
/define G_GU*INT64_\(MODIFIER\|FORMAT\)/s/"l/"ll/
/define GLIB_SIZEOF_/s/ 8$/ 4/
/define G\(U*LONG\|S*SIZE\)_TO_[LB]E/s/INT64/INT32/
/G_VA_COPY_AS_ARRAY/d
