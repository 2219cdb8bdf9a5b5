#version 450
//@ flags: -Wintger_division
//@ error: unknown lint `intger_division`
#pragma lint allow(changed_literl) //~ error: unknown lint `changed_literl`
                                   //~ help: did you mean `changed_literal`?
#pragma lint allow(too_many_errors) //~ error: is an error, and has no level
#pragma lint ignore(changed_literal) //~ error: takes `allow(..)`
#pragma lint pop //~ error: no `#pragma lint push`
void main() {}
