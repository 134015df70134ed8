"""A catalogue for each language, named as Discord names its locale."""
