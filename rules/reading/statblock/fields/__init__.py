"""Step 2: each field of an entry gives a value and any doubt. `band` puts them together."""
