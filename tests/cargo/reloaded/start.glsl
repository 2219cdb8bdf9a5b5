#define START 1
