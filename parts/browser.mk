# Sources, data and tests: browser.
