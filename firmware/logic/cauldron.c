#include "cauldron.h"

#include <string.h>

#include "store.h"

#define LEVEL_DIGITS 3
#define HIGHEST_COUNT 1023

_Static_assert(sizeof(Levels[SENSORS]) + sizeof(uint16_t) <= STORE_RECORD_SIZE, "a calibration and its CRC must fit a record");

void cauldron_start(Cauldron *cauldron) {
  cauldron->link.kind = "cauldron";
  cauldron->link.event_verb = "roll";
  cauldron->link.event_lifetime = LINK_FOR_EVER;
  for (uint8_t well = 0; well < WELLS; well++) {
    store_read((uint8_t)(STORE_FIRST_WELL + well), cauldron->levels[well], sizeof cauldron->levels[well]);
  }
  link_start(&cauldron->link);
}

static bool read_level(const char **text, uint16_t *level) {
  return read_hex(text, LEVEL_DIGITS, level) && *level <= HIGHEST_COUNT;
}

static void hear_levels(Cauldron *cauldron, const char *text) {
  uint32_t number;
  Levels levels[SENSORS];
  if (!read_number(&text, &number) || number < 1 || number > WELLS) {
    return;
  }
  for (Levels *sensor = levels; sensor < levels + SENSORS; sensor++) {
    if (!read_word(&text, " ") || !read_level(&text, &sensor->empty) || !read_level(&text, &sensor->body) ||
        !read_level(&text, &sensor->pip)) {
      return;
    }
  }
  if (!*text) {
    uint8_t well = (uint8_t)(number - 1);
    // Read back, so that a worn EEPROM shows now and not at the next power-up.
    store_write((uint8_t)(STORE_FIRST_WELL + well), levels, sizeof levels);
    store_read((uint8_t)(STORE_FIRST_WELL + well), cauldron->levels[well], sizeof levels);
    // A die that only now can be read has not been thrown.
    memset(&cauldron->throws, 0, sizeof cauldron->throws);
  }
}

void cauldron_hear(Cauldron *cauldron, char byte) {
  const char *payload = link_hear(&cauldron->link, byte);
  if (payload && read_word(&payload, "levels ")) {
    hear_levels(cauldron, payload);
  }
}

static bool raise_roll(Cauldron *cauldron, Throw thrown, const Sight sights[WELLS]) {
  char black[] = "black ? ?", white[] = "white ?";
  black[6] = (char)('0' + sights[0]);
  black[8] = (char)('0' + sights[1]);
  white[6] = (char)('0' + sights[WHITE_WELL]);
  return link_raise(&cauldron->link, thrown == THROW_BLACK ? black : white);
}

static void send_state(const Cauldron *cauldron) {
  static const char *const motions[] = {"idle", "shake", "cocked"};
  Frame frame = frame_begin(motions[cauldron->throws.motion]);
  frame_end(&frame);
  frame = frame_begin("health ");
  for (uint8_t well = 0; well < WELLS; well++) {
    frame_char(&frame, well_is_calibrated(cauldron->levels[well]) ? '.' : 'u');
  }
  frame_end(&frame);
}

// One line a scan fits the baud rate. Each well has two: its levels, and then its counts.
static void answer_probe(Cauldron *cauldron, const CauldronScan *scan) {
  if (cauldron->link.probed >= 2 * WELLS) {
    return;
  }
  uint8_t well = cauldron->link.probed / 2;
  bool raw = cauldron->link.probed++ % 2;
  Frame frame = frame_begin(raw ? "raw" : "levels");
  frame_number(&frame, well + 1u);
  for (uint8_t i = 0; i < SENSORS; i++) {
    if (raw) {
      frame_number(&frame, scan->wells[well].dark[i]);
      frame_number(&frame, scan->wells[well].lit[i]);
    } else {
      const Levels *levels = &cauldron->levels[well][i];
      frame_char(&frame, ' ');
      frame_hex(&frame, levels->empty, LEVEL_DIGITS);
      frame_hex(&frame, levels->body, LEVEL_DIGITS);
      frame_hex(&frame, levels->pip, LEVEL_DIGITS);
    }
  }
  frame_end(&frame);
}

void cauldron_scan(Cauldron *cauldron, const CauldronScan *scan) {
  Sight sights[WELLS];
  for (uint8_t well = 0; well < WELLS; well++) {
    sights[well] = well_look(cauldron->levels[well], &scan->wells[well]);
  }
  Motion before = cauldron->throws.motion;
  Throw thrown = throws_scan(&cauldron->throws, sights, scan->jolt);
  if (thrown != THROW_NONE && !raise_roll(cauldron, thrown, sights)) {
    // With no room to keep it, the throw is refused in the open, and no older one is lost.
    cauldron->throws.motion = MOTION_COCKED;
  }
  if (link_state_is_due(&cauldron->link, cauldron->throws.motion != before)) {
    send_state(cauldron);
  }
  link_send_event(&cauldron->link);
  answer_probe(cauldron, scan);
}
