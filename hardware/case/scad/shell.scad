// The two halves of the case, in place. Each is screwed to its own end of the six standoffs.

module outside() pebble(margin, 0, face, edge_radius);

module inside() pebble(side_gap, back_thickness, ceiling, edge_radius - wall);

module card_slot() translate([0, card_y, seam + card_size.z / 2]) rotate(90) hull() {
    along_y(0, tiny) octagon(card_opening - [3, 3], 1.5);
    along_y(margin, margin + tiny) octagon(card_opening, 2.4);
}

module charging_port() translate([usb_x, 0, usb_z]) along_y(-margin - 1, -usb_reach + fit) hull()
    for (drop = [0, usb_z]) translate([0, -drop]) octagon(plug_size + 2 * [fit, fit], 1.2);

module power_port() translate([power_x, 0, pusher_z]) {
    hole = pusher_face + 2 * [fit, fit];
    along_y(-margin - 1, -side_gap + pusher_base) octagon(hole, 0.6);
    along_y(-side_gap, 1) square(hole + [2 * pusher_flange, 0], center = true);
    hull() {  // a dish for the fingertip
        along_y(-margin + pusher_dish, -margin + pusher_dish + tiny) octagon(hole, 0.6);
        along_y(-margin - tiny, -margin) octagon(hole + [3, 2.2], 1.4);
    }
}

// It starts clear of the power button's dish.
module lamp_slot() translate([(lamps_x[0] + lamps_x[1]) / 2 + 1, 0, sugar_z - 0.6])
    along_y(-margin - 1, 0) octagon([lamps_x[1] - lamps_x[0] - 2, 1.2], 0.3);

// Puts a (distance in from the top edge, z) profile at the middle of that edge.
module at_lanyard(width) translate([board_size.x / 2, board_size.y + margin, 0]) rotate(-90)
    along_y(-width / 2, width / 2) children();

module lanyard_block() at_lanyard(lanyard_hole.x + 2 * wall)
    square([lanyard_bar + lanyard_hole.y + wall, seam]);

module lanyard_tunnel() at_lanyard(lanyard_hole.x) difference() {
    reach = lanyard_bar + lanyard_hole.y;
    octagon(2 * [reach, reach], 2);
    octagon(2 * [lanyard_bar, lanyard_bar], 1);
}

// Three corners of a fence. The fourth is left open for the cell's wires.
module cell_corners() slab(tiny, back_thickness + cell_fence[1]) intersection() {
    outline(side_gap + fit);  // beside a long cell, the wall takes the fence's place
    translate(bay_centre) difference() {
        room = [cell_size.x, cell_size.y] + 2 * [cell_gap, cell_gap];
        rounded(room + 2 * [cell_fence[0], cell_fence[0]], 1 + cell_fence[0]);
        rounded(room, 1);
        square([room.x - 12, 2 * room.y], center = true);
        square([2 * room.x, room.y - 8], center = true);
        mirror([0, 1]) square(room);
    }
}

// The fence between the PiSugar and the cell. It shuts off the wires' short cut over the screw: no
// straight line from their pads through its gap crosses that.
module lane_fence() slab(1, back_thickness + cell_fence[1])
    for (span = [[lane_x[0] - 10, lane_x[0]], [lane_x[1], board_size.x + side_gap + fit]])
        translate([span[0], fence_y]) square([span[1] - span[0], cell_fence[0]]);

// Without it, the red wire could not turn between the floor and the smaller inductor.
module wire_well() translate([well[0], well[1]]) slab(well_floor, back_thickness + tiny)
    translate([well[2], well[3]] / 2) rounded([well[2], well[3]], 2);

module pin_guide() at([reset_centre]) slab(1, reset_z - pinhole_gap) circle(d = pinhole_guide, $fn = 32);

// Mirrored, to be read from behind.
module reset_label() slab(-1, engraving) translate(reset_centre + [0, 4]) mirror([1, 0]) lettering("RESET", 3);

// Slots through a wall that runs along x. The floor has none, since it lies on wet grass.
module vents(count, z, height) along_y(-margin - 1, 0) for (i = [0:count - 1])
    translate([vent_pitch * i, z]) octagon([vent, height], vent / 3);

// Level with the PiSugar's upper side, at the end that warms as it charges.
module charger_vents() translate([board_size.x, 2 * vent_pitch]) rotate(90) vents(5, pi_z - 0.8, 1.5 * vent);

module front_vents() {
    z = (seam + lip_height + board_z) / 2;
    translate([board_size.x / 2 + 6 * vent_pitch, board_size.y]) rotate(180) vents(13, z, 3 * vent);
    translate([board_size.x, 2 * vent_pitch]) rotate(90) vents(16, z, 3 * vent);
    translate([0, 17 * vent_pitch]) rotate(-90) vents(10, z, 3 * vent);  // stops short of the card's slot
}

module back() difference() {
    union() {
        difference() {
            intersection() {
                outside();
                union() {
                    slab(0, seam) outline(margin + 1);
                    slab(0, seam + lip_height) outline(side_gap + (wall - fit) / 2);
                }
            }
            inside();
        }
        for (hole = holes_pi) at([hole]) slab(1, sugar_z)
            circle(d = hole == holes_pi[3] ? lane_post : sugar_nut[0], $fn = 32);
        at(holes_top) slab(1, pi_top) circle(d = holes_keepout + 1, $fn = 32);
        cell_corners();
        lane_fence();
        pin_guide();
        intersection() {
            lanyard_block();
            pebble(margin - 1, 1, face, edge_radius);
        }
    }
    at(holes, back_sink) screw(fit);
    wire_well();
    pin_path();
    reset_label();
    card_slot();
    charging_port();
    power_port();
    lamp_slot();
    charger_vents();
    lanyard_tunnel();
}

module window() at([oled_active_centre]) hull() {
    size = oled_active_size + 2 * [window_margin, window_margin];
    slab(ceiling - tiny, ceiling) rounded(size, 0.8);
    translate([0, -window_flare / 2]) slab(face, face + tiny) rounded(size + window_flare * [2, 1], 1.6);
}

// On the inside, so that the brow still shades the sheet and a pocket cannot peel it off.
module sheet_recess() block(oled_active_centre, sheet_size + 2 * [fit, fit], ceiling - 1, 1 + sheet_size.z + sheet_tape);

module sound_holes() at([buzzer_centre]) {
    slab(ceiling - 1, board_top + buzzer_height + headroom) circle(d = buzzer_diameter + 2 * headroom, $fn = 32);
    slab(ceiling - 1, face + 1) at(concat([[0, 0]], [for (a = [30:60:359]) 1.9 * sound_hole * [cos(a), sin(a)]]))
        circle(d = sound_hole, $fn = 16);
}

// Between the screen and the keys.
module name(from, to) slab(from, to)
    translate([board_size.x / 2, (oled_active_centre.y - oled_active_size.y / 2 + switches_centres[0].y) / 2 + 2.5])
        lettering("POCKET CRICKET", 3.6);

module front() difference() {
    union() {
        difference() {
            intersection() {
                outside();
                slab(seam + fit, face) outline(margin + 1);
            }
            inside();
            slab(seam, seam + lip_height + fit) outline(side_gap + (wall + fit) / 2);
        }
        at(holes) slab(board_top, ceiling + 1) circle(d = holes_keepout, $fn = 32);
        for (key = [1:6]) at([switches_centres[key - 1]]) slab(collar_z, ceiling + 1) offset(0.4) cap_skirt(key);
    }
    at(holes, face - front_sink) mirror([0, 0, 1]) screw(fit);
    for (key = [1:6]) at([switches_centres[key - 1]]) cap_hole(key);
    window();
    sheet_recess();
    sound_holes();
    front_vents();
    card_slot();
    name(face - engraving, face + 1);
}
