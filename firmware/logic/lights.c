#include "lights.h"

#include <string.h>

#include "circuit.h"
#include "head.h"

#define BEAT_SCANS SCANS(100)
#define BEATS 16
// The host sends the lights every second. Without it they would go on giving stale advice.
#define TIMEOUT_BEATS 30

typedef struct {
  char letter;
  uint8_t red, green, blue;
  uint16_t rhythm;
} Sign;

void lights_set(Lights *lights, const char *letters) {
  if (strlen(letters) != HOLES) {
    return;
  }
  lights->beats_unheard = 0;
  if (memcmp(lights->letters, letters, HOLES) != 0) {
    memcpy(lights->letters, letters, HOLES);
    lights->changed = true;
  }
}

bool lights_scan(Lights *lights) {
  if (lights->changed) {
    // Every rhythm begins lit, so a change shows at once.
    lights->changed = false;
    lights->scans = lights->beat = 0;
    return true;
  }
  if (++lights->scans < BEAT_SCANS) {
    return false;
  }
  lights->scans = 0;
  lights->beat = (uint8_t)((lights->beat + 1) % BEATS);
  lights->beats_unheard = older(lights->beats_unheard);
  if (lights->beats_unheard > TIMEOUT_BEATS) {
    memset(lights->letters, 0, HOLES);
  }
  return true;
}

void lights_draw(const Lights *lights, uint8_t bytes[LIGHT_BYTES]) {
  static const Sign signs[] = LIGHT_SIGNS;
  uint16_t beat = (uint16_t)(1u << lights->beat);
  memset(bytes, 0, LIGHT_BYTES);
  for (uint8_t hole = 0; hole < HOLES; hole++) {
    uint8_t *light = bytes + 4 + 4 * hole;
    light[0] = 0xE0 | LIGHT_BRIGHTNESS;
    for (const Sign *sign = signs; sign < signs + sizeof signs / sizeof *signs; sign++) {
      if (sign->letter == lights->letters[hole] && (sign->rhythm & beat)) {
        light[1] = sign->blue;
        light[2] = sign->green;
        light[3] = sign->red;
      }
    }
  }
}
