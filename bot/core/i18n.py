"""Looking up what members read in their language's catalogue."""


def phrase(template: str) -> str:
    """Mark a template for the catalogue, where it is written now and given to `say` later."""
    return template


def say(template: str, **data: object) -> str:
    """Fill a whole sentence. Someone's text goes in as data, never as part of the template."""
    return template.format(**data)
