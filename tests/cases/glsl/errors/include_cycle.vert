#version 450
//@ error: includes are nested more than
#include "cycle.h"
