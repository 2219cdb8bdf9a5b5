#version 450
// Exits from several levels at once, values that meet in a continuing block, and fall-through.
//@ target: wgpu
//@ buffer 0: 5 3
//@ expect 1: 31 8 5 1123 4
layout(binding = 0) readonly buffer In { int five, three; };
layout(binding = 1) buffer Out { int results[]; };
int find(int sum) {
    for (int i = 0; i < five; i++)
        for (int j = 0; j < 2; j++)
            switch (i + j) {
            case 4: if (i + j == sum) return i * 10 + j;
            default: continue;
            }
    return -1;
}
void main() {
    results[0] = find(five - 1);

    int a = 0, b = 1, i = 0;
    do {
        int next = a + b;
        a = b;
        b = next;
    } while (++i < five && a < 100);
    results[1] = b;
    results[2] = a;

    int digits = 0;
    for (int k = 0; k < three; k++) {
        switch (k) {
        case 0: digits = digits * 10 + 1; break;
        case 1: default: if (k == 1) { digits = digits * 10 + 1; continue; } digits = digits * 10 + 2;
        case 7: digits = digits * 10 + 3;
        }
    }
    results[3] = digits;

    int steps = 0;
    for (int k = 0; k < 10; k += k < three ? 1 : 7) steps++;
    results[4] = steps;
}
