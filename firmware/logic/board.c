#include "board.h"

#include <stddef.h>

#include "head.h"

// Until every hole is known, a "pegs" line would show pegs coming and going that never moved.
#define WARM_UP_SCANS SCANS(400)
#define BUTTON_SCANS SCANS(30)
// By then a press would answer some other question.
#define PRESS_LIFETIME SCANS(2000)

void board_start(Board *board) {
  board->link.kind = "board";
  board->link.event_verb = "press";
  board->link.event_lifetime = PRESS_LIFETIME;
  holes_start(&board->holes);
  link_start(&board->link);
}

void board_hear(Board *board, char byte) {
  const char *payload = link_hear(&board->link, byte);
  if (payload && read_word(&payload, "leds ")) {
    lights_set(&board->lights, payload);
  }
}

// A button is armed only once it has been seen up, so one that is stuck or held at power-up is no press.
static bool is_pressed(Button *button, bool down) {
  button->held = down == button->armed ? older(button->held) : 0;
  if (button->held < BUTTON_SCANS) {
    return false;
  }
  *button = (Button){.armed = !down};
  return down;
}

static void raise_press(Board *board) {
  if (board->press) {
    link_raise(&board->link, board->press);
    board->press = NULL;
  }
}

static void scan_buttons(Board *board, const BoardScan *scan) {
  static const char *const names[BUTTONS] = {"yes", "no"};
  board->press_age = older(board->press_age);
  for (uint8_t i = 0; i < BUTTONS; i++) {
    if (is_pressed(&board->buttons[i], scan->down[i])) {
      raise_press(board);
      board->press = names[i];
      board->press_age = BUTTON_SCANS;
    }
  }
  if (board->press && holes_oldest_change(&board->holes) < board->press_age) {
    raise_press(board);
  }
}

static void send_word(const char *verb, const char *word) {
  Frame frame = frame_begin(verb);
  frame_word(&frame, word);
  frame_end(&frame);
}

// One line a scan fits the baud rate, so a probe never holds up a peg.
static void answer_probe(Link *link, const BoardScan *scan) {
  if (link->probed >= DOMAINS) {
    return;
  }
  const uint16_t *counts = scan->counts[link->probed++];
  Frame frame = frame_begin("raw");
  frame_number(&frame, link->probed);
  for (uint8_t channel = 0; channel < CHANNELS; channel++) {
    frame_number(&frame, counts[channel]);
  }
  frame_end(&frame);
}

void board_scan(Board *board, const BoardScan *scan) {
  bool changed = holes_scan(&board->holes, scan->counts);
  board->age = older(board->age);
  if (board->age < WARM_UP_SCANS) {
    return;
  }
  scan_buttons(board, scan);
  if (link_state_is_due(&board->link, changed)) {
    send_word("pegs", board->holes.shown);
    send_word("health", board->holes.health);
  }
  link_send_event(&board->link);
  answer_probe(&board->link, scan);
}
