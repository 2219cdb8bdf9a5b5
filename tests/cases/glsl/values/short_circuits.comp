#version 450
//@ buffer 0: 1
//@ expect 1: 13 12 23 123 1 13
layout(binding = 0) buffer In { bool yes; };
layout(binding = 1) buffer Out { uint traces[6]; };

uint trace;
uint next;
bool mark(uint digit, bool value) { trace = trace * 10 + digit; return value; }
void keep(bool) { traces[next++] = trace; trace = 0; }

void main() {
    trace = next = 0;
    keep((mark(1, yes) || mark(2, yes)) && mark(3, yes));
    keep(mark(1, yes) ^^ mark(2, yes));
    keep(mark(2, !yes) ? mark(1, yes) : mark(3, yes));
    keep((mark(1, yes), mark(2, yes), mark(3, yes)));
    keep(mark(1, true) || mark(2, true));
    while (mark(1, !yes) && mark(2, yes)) {}
    keep(true ? mark(3, yes) : false);
}
