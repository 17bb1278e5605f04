"""The shared web table: a JSON API, and static pages that draw it. docs/web.md describes it."""
