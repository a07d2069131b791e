#include "events.h"

#include <ctype.h>

#include "text.h"

static int special_key_of(SDL_Keycode code)
{
    static const struct {
        SDL_Keycode code;
        special_key key;
    } keys[] = {
        {SDLK_LEFT, KEY_LEFT},     {SDLK_RIGHT, KEY_RIGHT},    {SDLK_UP, KEY_UP},
        {SDLK_DOWN, KEY_DOWN},     {SDLK_HOME, KEY_HOME},      {SDLK_END, KEY_END},
        {SDLK_ESCAPE, KEY_ESCAPE}, {SDLK_PAGEUP, KEY_PAGE_UP}, {SDLK_PAGEDOWN, KEY_PAGE_DOWN},
        {SDLK_F5, KEY_RELOAD},
    };
    for (size_t i = 0; i < ZP_COUNT_OF(keys); i++)
        if (keys[i].code == code)
            return (int)keys[i].key;
    return 0;
}

/* Greek, Cyrillic and all later scripts start at U+0370; U+2000 to U+2FFF are symbols. */
static bool is_non_latin_letter(const char *text)
{
    const unsigned char first = (unsigned char)text[0];
    return first >= 0xce && first != 0xe2;
}

/* What a US keyboard has at this place, which other scripts' keyboards print beside their own. */
static int us_character_at(SDL_Scancode place, bool shift)
{
    if (place >= SDL_SCANCODE_A && place <= SDL_SCANCODE_Z)
        return 'a' + (int)(place - SDL_SCANCODE_A);
    return place == SDL_SCANCODE_COMMA          ? (shift ? '<' : ',')
           : place == SDL_SCANCODE_PERIOD       ? (shift ? '>' : '.')
           : place == SDL_SCANCODE_LEFTBRACKET  ? '['
           : place == SDL_SCANCODE_RIGHTBRACKET ? ']'
                                                : 0;
}

/* The Greek layout types ';' at Q, so there the key beside it tells the script. */
static int character_of(const event_reader *reader, const char *text)
{
    enum { FIRST_GREEK = 0x370 };
    const bool by_place =
        is_non_latin_letter(text) ||
        (reader->pressed >= SDL_SCANCODE_A && reader->pressed <= SDL_SCANCODE_Z &&
         !isalpha((unsigned char)text[0]) && SDL_GetKeyFromScancode(SDL_SCANCODE_W) >= FIRST_GREEK);
    return by_place ? us_character_at(reader->pressed, reader->shift)
                    : tolower((unsigned char)text[0]);
}

/* Characters come from text events, so that each is where the user's keyboard has it. */
static bool read_kind(event_reader *reader, const SDL_Event *event, input *made)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        reader->shift = event->key.keysym.mod & KMOD_SHIFT;
        reader->repeating = event->key.repeat;
        if (event->type == SDL_KEYDOWN)
            reader->pressed = event->key.keysym.scancode;
        *made = (input){INPUT_KEY, .key = special_key_of(event->key.keysym.sym)};
        return event->type == SDL_KEYDOWN && made->key != 0;
    case SDL_TEXTINPUT:
        *made = (input){INPUT_KEY, .key = character_of(reader, event->text.text)};
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        reader->pointer =
            (zp_vec2){event->button.x * reader->density, event->button.y * reader->density};
        *made = (input){event->type == SDL_MOUSEBUTTONDOWN ? INPUT_PRESS : INPUT_RELEASE,
                        .other_button = event->button.button != SDL_BUTTON_LEFT};
        return true;
    case SDL_MOUSEMOTION:
        reader->pointer =
            (zp_vec2){event->motion.x * reader->density, event->motion.y * reader->density};
        *made = (input){.kind = INPUT_MOVE};
        return event->motion.state != 0;
    case SDL_MOUSEWHEEL:
        *made = (input){INPUT_WHEEL, .notches = event->wheel.preciseY};
        return made->notches != 0;
    case SDL_DROPFILE:
        *made = (input){INPUT_DROP, .path = event->drop.file};
        return true;
    case SDL_DROPCOMPLETE:
        *made = (input){.kind = INPUT_DROP_END};
        return true;
    default:
        return false;
    }
}

bool read_event(event_reader *reader, const SDL_Event *event, input *made)
{
    if (!read_kind(reader, event, made))
        return false;
    made->shift = reader->shift;
    made->repeated = reader->repeating;
    made->at = reader->pointer;
    return true;
}
