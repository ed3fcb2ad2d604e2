"""Opens Home Assistant's frontend as a user who is logged in."""

import json
import re

from playwright.async_api import expect

PATIENCE = 60_000  # milliseconds
expect.set_options(timeout=PATIENCE)


async def open_page(browser, client, **options):
    """Return a page with the client's login, whose `goto` takes a path, and a list of its errors."""
    tokens = client.browser_tokens
    context = await browser.new_context(
        base_url=tokens["hassUrl"], service_workers="block", **options
    )
    context.set_default_timeout(PATIENCE)
    await context.add_init_script(f"localStorage.hassTokens = {json.dumps(json.dumps(tokens))}")
    # Home Assistant would fetch these from the internet.
    await context.route(
        re.compile(r"map_tiles|/api/brands/(?!integration/druthers/)"),
        lambda route: route.fulfill(status=204),
    )
    page, errors = await context.new_page(), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    return page, errors
