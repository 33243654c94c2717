#include "src/util/secrets.h"
#include "tests/unit/harness.h"

static void expect_masked(ScSecrets *secrets, const char *url, const char *wanted)
{
    g_autoptr(GString) masked = sc_secrets_mask_url(secrets, sc_span(url));

    EXPECT_STR(masked->str, wanted);
}

TEST(secrets, user_parts_and_secret_values_are_masked)
{
    static const char *const cases[][2] = {
        {"https://tok@a.example/x@y", "https://***@a.example/x@y"},
        {"https://tok:p@ss@a.example/", "https://***@a.example/"},
        {"/a?access_token=S&page=2&PassWord=S S", "/a?access_token=***&page=2&PassWord=***"},
        {"/a?X-Amz-Signature=S&user%5Bpassword%5D=S",
         "/a?X-Amz-Signature=***&user%5Bpassword%5D=***"},
        {"/a?api%5Fkey=S=S&sig=S?S#top", "/a?api%5Fkey=***&sig=***#top"},
        {"/a;jsessionid=S?b=1", "/a;jsessionid=***?b=1"},
        {"/a#id_token=S&b=1", "/a#id_token=***&b=1"},
        {"/a#/page?code=S", "/a#/page?code=***"},
        {"/a?next=%2Fb%3Ftoken%3DS&c=1", "/a?next=***&c=1"},
        {"/a?next=ftp://me:S@b.example/", "/a?next=***"},
        {"/a?x=eyJhbGciOiJub25lIn0.e30.", "/a?x=***"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        expect_masked(NULL, cases[i][0], cases[i][1]);
}

TEST(secrets, other_urls_stay_as_they_are)
{
    static const char *const urls[] = {
        "",          "?",        "/token/password.png",   "/a?monkey=1&design=2&zipcode=3",
        "/a?token=", "/a?token", "/a?q=100%&=&&b=%2Fc%3", "https://a.example/?to=ann@b.example",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(urls); i++)
        expect_masked(NULL, urls[i], urls[i]);
}

TEST(secrets, numbered_masks_keep_urls_apart)
{
    g_autoptr(ScSecrets) secrets = sc_secrets_new();

    expect_masked(secrets, "/a?token=one", "/a?token=***1");
    expect_masked(secrets, "/a?token=two", "/a?token=***2");
    expect_masked(secrets, "http://two@b/?sig=one", "http://***2@b/?sig=***1");
}
