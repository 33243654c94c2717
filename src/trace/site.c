#include "src/trace/site.h"

#include <glib.h>
#include <libpsl.h>
#include <string.h>

const char *sc_site_of_host(const char *host)
{
    /* The list knows "com" but not "com.", so a trailing dot is left out of the search. */
    g_autofree char *name = g_strndup(host, strlen(host) - (g_str_has_suffix(host, ".") ? 1 : 0));
    const char *domain = NULL;

    if (name[0] != '[' && !g_hostname_is_ip_address(name))
        domain = psl_registrable_domain(psl_builtin(), name);
    return domain != NULL ? host + (domain - name) : host;
}
