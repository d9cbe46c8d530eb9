"""One person's side of a table with friends. The rest is imported only when there is one: it loads the network."""
