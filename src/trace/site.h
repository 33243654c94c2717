/* The site that a host belongs to, by the Public Suffix List. */
#pragma once

/* "example.co.uk" for "www.example.co.uk". An address, or a name with no registrable domain, is
 * its own site. A trailing dot stays. @host is in lower case, and the result points into it. */
const char *sc_site_of_host(const char *host);
