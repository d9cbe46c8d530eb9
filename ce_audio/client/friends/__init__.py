"""One person's side of a table with friends. Imported only when there is one, since it loads the network."""
