// The case's dimensions, in millimetres. x and y are the circuit board's; z is up from the back.
// The board's own (board_*, holes_*, pi_size, pi_gap, oled_* ...) come from ../../board/layout.toml.
// A bare figure in the other files is a chosen detail of shape.
//
// Sources:
//   chosen    a decision of this design
//   PiSugar   measured on pisugar3Board.STL, in model3/ of github.com/PiSugar/PiSugar
//   Zero      measured on RaspberryPiZeroW-1.STL, beside it: PiSugar's model of a Zero W
//   photo     judged from pisugar3.jpg, in static/img/ of github.com/PiSugar/pisugar-doc, scaled by its nuts
//   MEASURE:  not confirmed from a maker's drawing. Check it on your own part before you order.
include <../out/layout.scad>

/* [Shell] */
wall = 2.0;              // chosen
back_thickness = 1.6;    // chosen
front_thickness = 2.4;   // chosen: also the depth of the screen's shade
side_gap = 1.4;          // chosen: board to wall; the Pi's USB sockets stand out 1.25
edge_radius = 3.5;       // chosen
lip_height = 2.0;        // chosen
fit = 0.2;               // chosen: the gap between printed parts that meet
headroom = 0.4;          // chosen: above and below bought parts
font = "Liberation Sans:style=Bold"; // chosen
engraving = 0.5;         // chosen: the depth of lettering

/* [Openings] */
window_margin = 1.2;     // chosen: around the lit pixels, for modules that differ
window_flare = 1.6;      // chosen: at the sides and foot; the brow is upright, for shade
sheet_size = [36, 22, 0.5]; // chosen: clear plastic behind the window
sheet_tape = 0.2;        // chosen: thin double-sided tape or glue, round its edge
sound_hole = 1.6;        // chosen
pinhole = 1.2;           // chosen: for a paper clip, under the PiSugar's reset button
pinhole_guide = 3.2;     // chosen: the diameter of the tube that keeps the pin upright
pinhole_gap = 0.8;       // chosen: tube to button, so that a taller button is not held down
vent = 1.8;              // chosen: too small for a key or a coin
vent_pitch = 3.6;        // chosen
lanyard_hole = [5, 3];   // chosen: width and height of the tunnel
lanyard_bar = 4;         // chosen: the side of the bar that the cord goes round
card_opening = [16, 8];  // chosen: room for fingernails or tweezers
cell_gap = 1.0;          // chosen: spare room on each side of the cell, which swells with age
cell_fence = [1.2, 8];   // chosen: thickness and height
lane_x = [54.4, 58.0];   // chosen: the gap in that fence, which both of the cell's wires pass through
cell_showing = 0.4;      // chosen: how far the cell's end stands into that gap
lane_post = 4.6;         // chosen: the post beside the lane is slim, to let them by the inductor
well = [53.5, 9.5, 11, 11]; // chosen: x, y, width and depth of the hollow where the wires double back
well_floor = 1.0;        // chosen: the thickness left under it

/* [Caps] */
cap_size = 12;           // chosen: the round cap's diameter; the others are in proportion
cap_fit = 0.3;           // chosen: all round, in its hole
cap_float = 0.3;         // chosen: how far a cap can lift off its plunger
cap_recess = 0.4;        // chosen: a lifted cap's top below the rim
cap_flange = [1.3, 0.8]; // chosen: reach and thickness
cap_relief = 0.7;        // chosen: the depth of a dome, dish or tooth
cap_key = [2, 1, 1];     // chosen: width, reach and height of the tab that keeps a number upright
cap_well = 1.1;          // chosen: the bevel that lets a fingertip in
overtravel = 0.2;        // chosen: free movement beyond the switch's click

/* [Fasteners] */
screw_length = 12;       // chosen: M2.5 countersunk, head included
screw_thread = 2.5;      // MEASURE: the PiSugar's nuts must take M2.5
screw_head = 4.7;        // MEASURE: the diameter of a 90-degree countersunk head
screw_grip = 3.3;        // chosen: thread inside a standoff
standoff_flats = 5;      // MEASURE: across the hexagon

/* [Raspberry Pi Zero 2 W] */
pi_thickness = 1.4;      // Zero
// Each as [x, y, width, depth, height], from its bottom-left corner.
pi_parts = [
    [7.2, -0.4, 10.9, 7.6, 3.3],    // Zero: mini HDMI
    [38.2, -1.25, 7.8, 5.8, 2.6],   // Zero: USB
    [49.7, -1.25, 7.8, 5.8, 2.6],   // Zero: power
    [1.45, 10.95, 11.4, 11.8, 1.45], // Zero: card holder
    [61.8, 6.5, 4.1, 17, 1.2],      // Zero: camera connector
    [19, 8, 33, 15, 2.0],           // MEASURE: the Zero 2 W's processor and radio shield
];
card_y = 16.85;          // Zero: the middle of the holder
card_size = [15, 11, 1]; // MEASURE: a microSD card
card_reach = 2.5;        // MEASURE: how far the card stands out from the Pi's edge

/* [PiSugar 3] */
sugar_thickness = 1.0;   // PiSugar
sugar_nut = [5.5, 1.5];  // PiSugar: diameter and height; the Pi rests on these
sugar_parts = 3.2;       // MEASURE: the tallest part underneath; the model has 3.0 but no inductor
sugar_corner = [52, 8.2]; // photo: beyond this, where the wires run, only the parts below are 1 mm tall or more
// Each as [x, y, width, depth, height].
sugar_corner_parts = [   // MEASURE: the model also has a spring pin at (56.6, 25.5), but the photo has none
    [49, 17.3, 7.2, 6.8, sugar_parts], // photo: the inductor
    [57, 13.5, 4, 4.2, 1.2],           // photo: a flat package beside the red wire's pad
    [60, 20, 3.5, 2.5, 1.2],           // photo: a three-legged one
    [57, 8.2, 4, 4.2, 2.0],            // photo: a smaller inductor, which the red wire turns under
    [51, 8.2, 3.3, 3.6, 1.0],          // photo: a flat package behind the USB-C socket
];
usb_x = 53.0;            // PiSugar
usb_size = [8.8, 4.9, 3.0]; // PiSugar
usb_reach = 0.4;         // PiSugar: beyond the edge
plug_size = [12.5, 6.6]; // MEASURE: the moulding of your USB-C plug
power_x = 10.55;         // PiSugar
power_body = [4.7, 2.2, 2.0]; // PiSugar
power_setback = 0.8;     // PiSugar: from the edge to the button's body
power_plunger = [1.9, 1.0]; // PiSugar: width and height
power_reach = 0.2;       // PiSugar: beyond the edge
power_travel = 0.3;      // MEASURE: until the power button clicks
reset_centre = [20.2, 6.0]; // MEASURE: the small round button, from the photo; the model has none
reset_button = [1.8, 1.5];  // MEASURE: its diameter, from the photo, and its height off the board
reset_body = [3, 3, 1.2];   // MEASURE: the switch's metal cover: its sides, from the photo, and its height
reset_error = 0.4;       // MEASURE: how far out reset_centre may be; 0.2 once you have used callipers
reset_patch = 4.4;       // photo: the side of a square round the switch that holds nothing taller
sugar_magnet = [20.3, 15.4, 14]; // photo: x, y and diameter
lamps_x = [14.4, 22.0];  // PiSugar: the four charge lamps
cell_size = [54, 30, 9]; // MEASURE: labelled 903052 (9 x 30 x 52) in PiSugar's photograph; 2 added for tape
cell_magnet = [14, 2];   // MEASURE: diameter and height, taken to match the one on the PiSugar
cell_tape = 1.0;         // chosen: double-sided foam

/* [The cell's wires] */
wire_diameter = 1.7;     // photo
wire_bend = 1.7;         // chosen: the least radius of its centre line, one diameter
wire_stiff = 1.0;        // chosen: next to a joint, solder has run up the strands and it will not bend
red_joint = [63.4, 14.3, 1.5];   // photo: where its insulation starts, and how far that is off the board
black_joint = [53.9, 14.5, 1.1]; // photo
red_heading = [-0.25, -1, 0];    // photo: the way that it leaves the joint
black_heading = [0.5, -1, -0.3]; // photo: it may stand more steeply, which one view cannot show
cell_heading = [1, 0, 0];        // photo: both leave the cell's end, at its corner
red_exit = 1.2;          // photo: there, the height above the cell's underside
black_exit = 3.0;        // photo
red_length = 27.5;       // MEASURE: from the joint to the cell; the shortest curve that matches the photo
black_length = 30;       // MEASURE: likewise

/* [Power button] */
pusher_face = [6, 2.6];  // chosen
pusher_flange = 1.0;     // chosen: its reach to each side
pusher_recess = 0.3;     // chosen: below the wall
pusher_dish = 1.0;       // chosen: the depth of the hollow round it, for a fingertip
pusher_drop = 0.3;       // chosen: its top below the PiSugar's board, whose edge would stop it

/* [Hidden] */
$fn = 48;
tiny = 0.01;

// The stack, from the back to the front.
sugar_z = back_thickness + headroom + sugar_parts;
pi_z = sugar_z + sugar_thickness + sugar_nut[1];
pi_top = pi_z + pi_thickness;
board_z = pi_top + pi_gap;
board_top = board_z + board_thickness;
plunger_top = board_top + switches_height;
collar_z = plunger_top + cap_flange[1] + cap_float;
ceiling = max(collar_z, board_top + max(oled_height, oled_pins_height) + headroom);
face = ceiling + front_thickness;

seam = pi_top;
margin = side_gap + wall;
holes = concat(holes_pi, holes_top);
back_sink = pi_top + screw_grip - screw_length;
front_sink = face - board_z + screw_grip - screw_length;
cap_height = face - cap_recess - cap_float - plunger_top;
usb_z = sugar_z - usb_size[2] / 2;
power_z = sugar_z - power_body[2] / 2;
reset_z = sugar_z - reset_button[1];
pusher_z = sugar_z - pusher_drop - pusher_face.y / 2;
pusher_base = side_gap - power_reach - fit;  // the flange fills the gap to the PiSugar's button

// The red wire has no length to spare, so the cell is placed by the corner that its wires leave.
// That corner touches the fence and just shows in the lane, whatever the cell's size.
fence_y = pi_size.y + headroom;
cell_corner = [lane_x[0] + cell_showing, fence_y + cell_fence[0]];
cell_centre = cell_corner + [-cell_size.x, cell_size.y] / 2;
bay_centre = cell_centre + [0, cell_gap];

assert(min(back_sink, front_sink) >= 0, "The screws are too long: their heads would stand out");
assert(reset_body.z < reset_button[1], "reset_body must be lower than reset_button");
