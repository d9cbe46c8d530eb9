"""What the menus hold. Each function gives a menu, whose items are made anew whenever it is read."""
