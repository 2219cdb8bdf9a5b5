float4 mian() : SV_Target { return 0; } //~ error: cannot find the entry function `main`
//~ help: `mian`
