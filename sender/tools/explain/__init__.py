"""Why one customer gets these items, or no mail. `facts` asks the push and the marts; `words` tells it."""
