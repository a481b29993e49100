"""Between the network and a view: Daphne, the lanes' threads, guards, and what they rest on."""
