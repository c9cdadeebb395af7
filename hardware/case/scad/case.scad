// Open this file to see the case. The build exports one part at a time, in place, with -D part="back".
include <parameters.scad>
include <shapes.scad>
include <shell.scad>
include <caps.scad>
include <bought.scad>
include <wires.scad>

part = "assembled";

module on_switch(key) at([switches_centres[key - 1]], plunger_top) children();

if (part == "assembled") {
    back();
    front();
    pusher_in_place();
    for (key = [1:6]) on_switch(key) cap(key);
}

for (key = [1:6]) {
    if (part == str("cap_", key)) on_switch(key) cap(key);
    if (part == str("paint_", key)) on_switch(key) cap_paint(key);
}
if (part == "paint_name") name(face - engraving, face - engraving / 3);
if (part == "pusher") pusher_in_place();
if (part == "back") back();
if (part == "front") front();
if (part == "sugar") sugar();
if (part == "sugar_underside") sugar_underside();
if (part == "power_plunger") power_plunger();
if (part == "reset_switch") reset_switch();
if (part == "reset_plunger") reset_plunger();
if (part == "pi") pi();
if (part == "pi_topside") pi_topside();
if (part == "card") card();
if (part == "pi_header") pi_header();
if (part == "socket") socket();
if (part == "cell") cell();
if (part == "red_wire") wire(red_route);
if (part == "black_wire") wire(black_route);
if (part == "board") board();
if (part == "switches") switches();
if (part == "plungers") plungers();
if (part == "buzzer") buzzer();
if (part == "small_parts") small_parts();
if (part == "oled") oled();
if (part == "glass") glass();
if (part == "sheet") sheet();
if (part == "standoffs") standoffs();
if (part == "back_screws") back_screws();
if (part == "front_screws") front_screws();
if (part == "plug_path") plug_path();
if (part == "card_path") card_path();
if (part == "pin_path") pin_path();
if (part == "sight_line") sight_line();
if (part == "sound_path") sound_path();

// What the checks and the pictures need to know.
if (part == "figures") echo([
    ["cap_float", cap_float],
    ["cap_travel", switches_travel + overtravel],
    ["fit", fit],
    ["overtravel", overtravel],
    ["power_travel", power_travel],
    ["pusher_stroke", pusher_dish - pusher_recess],
    ["reset_error", reset_error],
    ["red_wire_length", red_length],
    ["red_wire_route", route_length(red_route)],
    ["red_wire_corners", red_route],
    ["red_wire_heading", red_heading],
    ["black_wire_length", black_length],
    ["black_wire_route", route_length(black_route)],
    ["black_wire_corners", black_route],
    ["black_wire_heading", black_heading],
    ["cell_heading", cell_heading],
    ["wire_bend", wire_bend],
    ["wire_stiff", wire_stiff],
    ["wire_radius", wire_radius],
    ["fence_y", fence_y],
    ["sheet_tape", sheet_tape],
    ["sugar_z", sugar_z],
    ["pi_top", pi_top],
    ["board_z", board_z],
    ["board_top", board_top],
    ["face", face],
]);
