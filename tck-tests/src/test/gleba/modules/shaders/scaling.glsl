#pragma once
uniform float factor;
float scaled(float v) { return v * factor; }
