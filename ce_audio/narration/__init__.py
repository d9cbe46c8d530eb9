"""Events and views to messages. Nothing here is given more than one seat may see."""
