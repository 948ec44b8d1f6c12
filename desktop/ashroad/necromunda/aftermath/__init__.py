"""The post-battle sequence: results for all gangs, and then what each gang does for itself."""
