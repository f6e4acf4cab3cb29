// From the letters of "leds" to the bytes for a chain of APA102 or SK9822 lights.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "holes.h"

// A start frame, four bytes a light, the frame that an SK9822 needs to show them at once, and half a
// clock a light to push the data down the chain.
#define LIGHT_BYTES (4 + 4 * HOLES + 4 + (HOLES + 15) / 16)

// It starts as all zeros, which is dark.
typedef struct {
  char letters[HOLES];
  uint8_t scans, beat, beats_unheard;
  bool changed;
} Lights;

void lights_set(Lights *lights, const char *letters);

// Call it at each scan. It returns true if the chain should be drawn again.
bool lights_scan(Lights *lights);

void lights_draw(const Lights *lights, uint8_t bytes[LIGHT_BYTES]);
