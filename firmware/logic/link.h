// The part of the wire protocol that both devices share: hello, heartbeats, and events that are
// repeated until they are acknowledged.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "frame.h"

#define LINK_MAX_EVENTS 16
#define LINK_FOR_EVER 0

typedef struct {
  char what[sizeof "black 6 6"];
  uint8_t age;
} Event;

typedef struct {
  // Set before link_start. An event is given up after event_lifetime scans.
  const char *kind, *event_verb;
  uint8_t event_lifetime;

  Scanner scanner;
  uint32_t boot;
  // Only the oldest event is sent, so that noise cannot change their order. It is number retired + 1.
  Event events[LINK_MAX_EVENTS];
  uint8_t waiting;
  uint32_t retired;
  uint8_t until_repeat, until_heartbeat;
  // The lines of raw readings that have been sent since the host last said "probe".
  uint8_t probed;
} Link;

void link_start(Link *link);

// Gives the payload that this byte completes, if it is for the device to read, or else NULL.
const char *link_hear(Link *link, char byte);

// Gives false if too many events are waiting.
bool link_raise(Link *link, const char *what);

// Call these in this order after each scan. If the first returns true, send the device's state before
// the second sends any event, so that the host never reads an event against an old state.
bool link_state_is_due(Link *link, bool state_changed);
void link_send_event(Link *link);
