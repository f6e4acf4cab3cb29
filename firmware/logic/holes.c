#include "holes.h"

#include <stdlib.h>
#include <string.h>

#include "circuit.h"
#include "head.h"

#define EMPTY '.'
#define UNREADABLE '?'
#define FAILED 'x'

// A plug going in can look like a higher peg, but not for this long within STEADY_COUNTS.
#define PLACE_SCANS SCANS(70)
#define STEADY_COUNTS 5
#define ALIKE_COUNTS 6
// A peg that is only knocked reads open for a moment, so anything that replaces a peg takes longer.
#define REMOVE_SCANS SCANS(300)
// A hole that will not settle is shown as unreadable, and in the end stops holding up the others.
#define GIVE_UP_SCANS SCANS(600)
#define HOLD_UP_SCANS SCANS(1000)

typedef struct {
  uint16_t low, high;
} Window;

static bool within(Window window, uint16_t count) { return count >= window.low && count <= window.high; }

static bool near(uint16_t a, uint16_t b) { return abs((int16_t)(a - b)) <= ALIKE_COUNTS; }

static bool is_peg(char letter) { return letter != EMPTY && letter != UNREADABLE; }

static char classify(uint16_t count) {
  static const Window windows[] = PEG_WINDOWS;
  if (count >= EMPTY_LOW) {
    return EMPTY;
  }
  for (uint8_t kind = 0; kind < sizeof windows / sizeof *windows; kind++) {
    if (within(windows[kind], count)) {
      return PEG_LETTERS[kind];
    }
  }
  return UNREADABLE;
}

// A dead multiplexer would otherwise read as six empty holes. With a select line stuck high the
// references still pass, but show in a pair of holes too, where the low one would be taken for a peg.
static bool passes_self_test(const uint16_t counts[CHANNELS]) {
  static const Window windows[] = REFERENCE_WINDOWS;
  const uint16_t *references = counts + DOMAIN_HOLES;
  for (uint8_t hole = 0; hole < DOMAIN_HOLES; hole += 2) {
    if (near(counts[hole], references[0]) && near(counts[hole + 1], references[1])) {
      return false;
    }
  }
  return within(windows[0], references[0]) && within(windows[1], references[1]);
}

void holes_start(Holes *holes) {
  memset(holes, 0, sizeof *holes);
  memset(holes->shown, UNREADABLE, HOLES);
  memset(holes->health, '.', DOMAINS);
  for (uint8_t i = 0; i < HOLES; i++) {
    holes->holes[i].sure = EMPTY;
  }
}

static void follow(Hole *hole, char shown, char letter, uint16_t count) {
  uint16_t low = count < hole->low ? count : hole->low;
  uint16_t high = count > hole->low + hole->spread ? count : hole->low + hole->spread;
  if (letter == hole->candidate && (!is_peg(letter) || high - low <= STEADY_COUNTS)) {
    hole->steady = older(hole->steady);
  } else {
    hole->candidate = letter;
    hole->steady = 0;
    low = high = count;
  }
  hole->low = low;
  hole->spread = (uint8_t)(high - low);
  bool settled = letter == shown && (!hole->unsettled || hole->steady >= PLACE_SCANS);
  hole->unsettled = settled ? 0 : older(hole->unsettled);
}

static bool is_stable(const Hole *hole) {
  bool placed = is_peg(hole->candidate) && (hole->sure == EMPTY || hole->sure == hole->candidate);
  return hole->steady >= (placed ? PLACE_SCANS : REMOVE_SCANS);
}

// Gives 0 for a hole in which no peg is coming or going. A peg starts to go when it first stirs.
static uint8_t age_of_change(const Hole *hole, char shown) {
  if (is_peg(hole->sure) && hole->unsettled < HOLD_UP_SCANS) {
    return hole->unsettled;
  }
  bool changing = hole->candidate != shown && (is_peg(hole->sure) || is_peg(hole->candidate));
  return changing ? older(hole->steady) : 0;
}

uint8_t holes_oldest_change(const Holes *holes) {
  uint8_t oldest = 0;
  for (uint8_t i = 0; i < HOLES; i++) {
    uint8_t age = age_of_change(&holes->holes[i], holes->shown[i]);
    oldest = age > oldest ? age : oldest;
  }
  return oldest;
}

// Changes are shown oldest first, so a peg that is moved has left one hole before it is in the next.
static bool show_changes(Holes *holes) {
  uint8_t oldest = holes_oldest_change(holes);
  bool oldest_stable = true, changed = false;
  for (uint8_t i = 0; oldest && i < HOLES; i++) {
    const Hole *hole = &holes->holes[i];
    oldest_stable &= age_of_change(hole, holes->shown[i]) != oldest || is_stable(hole);
  }
  for (uint8_t i = 0; i < HOLES; i++) {
    Hole *hole = &holes->holes[i];
    char next = holes->shown[i];
    if (hole->candidate == next) {
      continue;
    }
    uint8_t age = age_of_change(hole, next);
    if (is_stable(hole)) {
      next = !age || (age == oldest && oldest_stable) ? hole->candidate : next;
    } else if (hole->unsettled >= GIVE_UP_SCANS && hole->candidate != EMPTY) {
      next = UNREADABLE;
    }
    if (next != holes->shown[i]) {
      holes->shown[i] = next;
      hole->sure = next == UNREADABLE ? hole->sure : next;
      hole->unsettled = 0;
      changed = true;
    }
  }
  return changed;
}

bool holes_scan(Holes *holes, const uint16_t counts[DOMAINS][CHANNELS]) {
  uint8_t i = 0;
  for (uint8_t domain = 0; domain < DOMAINS; domain++) {
    bool sound = passes_self_test(counts[domain]);
    holes->failing[domain] = sound ? 0 : older(holes->failing[domain]);
    holes->health[domain] = holes->failing[domain] >= REMOVE_SCANS ? FAILED : '.';
    for (uint8_t channel = 0; channel < DOMAIN_HOLES; channel++, i++) {
      uint16_t count = counts[domain][channel];
      follow(&holes->holes[i], holes->shown[i], sound ? classify(count) : UNREADABLE, count);
    }
  }
  return show_changes(holes);
}
