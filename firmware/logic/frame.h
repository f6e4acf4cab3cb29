// The lines of the wire protocol: a payload, a star, its CRC, and a line feed.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define FRAME_MAX_LINE 120
#define CRC_START 0xFFFF

// CRC-16/CCITT-FALSE.
uint16_t crc_add(uint16_t crc, uint8_t byte);

// A line being sent. It goes out as it is written, so it needs no buffer.
typedef struct {
  uint16_t crc;
} Frame;

Frame frame_begin(const char *verb);
// These two put a space first.
void frame_word(Frame *frame, const char *word);
void frame_number(Frame *frame, uint32_t number);
void frame_char(Frame *frame, char letter);
void frame_hex(Frame *frame, uint16_t number, uint8_t digits);
void frame_end(Frame *frame);

// A line being received. It starts as all zeros.
typedef struct {
  char line[FRAME_MAX_LINE + 2];
  uint8_t length;
  bool too_long;
} Scanner;

// Gives the payload of the sound line that this byte completes, or else NULL.
const char *scanner_take(Scanner *scanner, char byte);

// Each of these moves *text past what it reads, and returns false if that is not there.
bool read_word(const char **text, const char *word);
bool read_number(const char **text, uint32_t *number);
bool read_hex(const char **text, uint8_t digits, uint16_t *number);
