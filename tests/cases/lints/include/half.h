float halved() { return 1 / 2; }
