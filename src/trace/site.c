#include "src/trace/site.h"

#include <glib.h>
#include <libpsl.h>

const char *sc_site_of_host(const char *host)
{
    const char *domain = NULL;

    if (host[0] != '[' && !g_hostname_is_ip_address(host))
        domain = psl_registrable_domain(psl_builtin(), host);
    return domain != NULL ? domain : host;
}
