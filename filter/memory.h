/* Large arrays. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Fails with SC_ERROR_LIMIT when @bytes is more than the machine has or the process may map.
 * @what names the user of the memory in the message. */
bool sc_memory_check(uint64_t bytes, const char *what, GError **error);

/* @bytes of zeroes, to be freed with g_free(); NULL when sc_memory_check() or the system refuses.
 */
void *sc_memory_try_zeroed(uint64_t bytes, const char *what, GError **error);

/* Asks for huge pages under a large array that is read at random, where the system has them. */
void sc_memory_advise_random(void *memory, size_t bytes);
