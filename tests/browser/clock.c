/* Loaded into a browser with LD_PRELOAD, this puts its calendar clock ahead by the seconds in the
 * file that SC_CLOCK names. The file is mapped, so a change reaches all of the browser's processes
 * at once, even those whose sandbox lets them open nothing. Timers keep to the real time. */
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static const volatile int64_t *seconds_ahead;

__attribute__((constructor)) static void map_file(void)
{
    const char *path = getenv("SC_CLOCK");
    const int file = path != NULL ? open(path, O_RDONLY) : -1;
    const void *mapped = mmap(NULL, sizeof *seconds_ahead, PROT_READ, MAP_SHARED, file, 0);

    if (mapped == MAP_FAILED)
        abort();
    seconds_ahead = mapped;
    close(file);
}

/* The parameters have the C library's names. */

int clock_gettime(clockid_t clock_id, struct timespec *tp)
{
    const int status = (int)syscall(SYS_clock_gettime, clock_id, tp);

    if (status == 0 && seconds_ahead != NULL &&
        (clock_id == CLOCK_REALTIME || clock_id == CLOCK_REALTIME_COARSE))
        tp->tv_sec += *seconds_ahead;
    return status;
}

int gettimeofday(struct timeval *restrict tv, void *restrict tz __attribute__((unused)))
{
    struct timespec exact = {0};
    const int status = clock_gettime(CLOCK_REALTIME, &exact);

    *tv = (struct timeval){exact.tv_sec, exact.tv_nsec / 1000};
    return status;
}

time_t time(time_t *timer)
{
    struct timespec exact = {0};

    clock_gettime(CLOCK_REALTIME, &exact);
    if (timer != NULL)
        *timer = exact.tv_sec;
    return exact.tv_sec;
}
