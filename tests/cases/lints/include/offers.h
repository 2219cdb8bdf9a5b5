#pragma lint allow(integer_division)
float offered() { return 1 / 2; }
