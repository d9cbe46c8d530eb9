"""Tables with friends on other computers. It has no wording, and playing alone never imports it."""
