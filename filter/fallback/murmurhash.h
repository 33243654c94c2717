/* Stands in for libmurmurhash's header in the web page, and on a system that lacks the library. */
#pragma once

#include <stdint.h>

void lmmh_x86_32(const void *addr, unsigned int len, uint32_t seed, uint32_t out[1]);
void lmmh_x64_128(const void *addr, unsigned int len, uint32_t seed, uint64_t out[2]);
