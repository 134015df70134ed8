"""Everything that players read: a view in; sentences, buttons and a scene out."""
