#version 450
#include "nowhere.h" //~ error: cannot include "nowhere.h"
