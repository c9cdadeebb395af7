// The bought parts, in place, as simple solids for the checks and the pictures.

module drilled(points) difference() {
    children();
    at(points) slab(0, face) circle(d = holes_diameter, $fn = 24);
}

module pi_outline() translate(pi_centre) rounded(pi_size, pi_corner_radius);

module sugar() drilled(holes_pi) {
    slab(sugar_z, sugar_z + sugar_thickness) pi_outline();
    at(holes_pi) slab(sugar_z + tiny, pi_z) circle(d = sugar_nut[0], $fn = 24);
}

module sugar_underside() {
    block([usb_x, usb_size.y / 2 - usb_reach], usb_size, sugar_z - usb_size.z, usb_size.z);
    block([power_x, power_body.y / 2 + power_setback], power_body, sugar_z - power_body.z, power_body.z);
    for (p = sugar_corner_parts) translate([p[0], p[1], sugar_z - p[4]]) cube([p[2], p[3], p[4]]);
    at([[sugar_magnet.x, sugar_magnet.y]]) slab(sugar_z - sugar_parts, sugar_z) circle(d = sugar_magnet[2]);
    slab(sugar_z - sugar_parts, sugar_z) difference() {  // everything else lies within this
        offset(-1) pi_outline();
        at(holes_pi) square(sugar_nut[0] + 1, center = true);
        square([pi_size.x, 4]);
        translate(sugar_corner) square(pi_size);
        translate(reset_centre) square(reset_patch, center = true);
    }
}

module power_plunger() translate([power_x, 0, power_z]) along_y(-power_reach, power_setback)
    square(power_plunger, center = true);

module reset_switch() block(reset_centre, reset_body, sugar_z - reset_body.z, reset_body.z);

module reset_plunger() at([reset_centre]) slab(reset_z, sugar_z - reset_body.z) circle(d = reset_button[0]);

module pi() drilled(holes_pi) slab(pi_z, pi_top) pi_outline();

module pi_topside() for (p = pi_parts) translate([p[0], p[1], pi_top]) cube([p[2], p[3], p[4]]);

module card() translate([-card_reach, card_y - card_size.y / 2, pi_top + fit])
    cube([card_reach + pi_parts[3][0], card_size.y, card_size.z]);

module pi_header() block(header_centre, header_size, pi_top, pi_gap - header_height);

module socket() block(header_centre, header_size, board_z - header_height, header_height);

module cell() {
    z = back_thickness + cell_tape;
    at([cell_centre]) slab(z, z + cell_size.z) rounded(cell_size, 1.5);
    at([cell_centre - [cell_size.x / 6, 0]]) slab(z, z + cell_size.z + cell_magnet[1]) circle(d = cell_magnet[0]);
}

module board() drilled(holes) slab(board_z, board_top) outline();

module switches() for (c = switches_centres) block(c, switches_size, board_top, switches_body_height);

module plungers() at(switches_centres)
    slab(board_top + switches_body_height, plunger_top) circle(d = switches_plunger_diameter, $fn = 24);

module buzzer() at([buzzer_centre]) difference() {
    slab(board_top, board_top + buzzer_height) circle(d = buzzer_diameter);
    slab(board_top + buzzer_height - 1, face) circle(1);
}

// Solder joints, trimmed legs, and the parts that lie flat.
module small_parts() {
    block(header_centre, header_size, board_top, header_lead);
    block(resistor_centre, resistor_size, board_top, resistor_height);
    block(jumpers_centre, jumpers_size, board_top, jumpers_height);
    block(resistor_centre, resistor_size, board_z - resistor_lead, resistor_lead);
    block(jumpers_centre, jumpers_size, board_z - jumpers_lead, jumpers_lead);
    block(buzzer_centre, [buzzer_diameter, buzzer_diameter] * 0.7, board_z - buzzer_lead, buzzer_lead);
    block(oled_pins_centre, oled_pins_pitch * [4, 1], board_z - oled_lead, oled_lead);
    for (c = switches_centres) block(c, switches_footprint, board_z - switches_lead, switches_lead);
}

module oled() {
    difference() {
        block(oled_centre, oled_size, board_top + oled_standoff, oled_thickness);
        at(oled_holes) slab(0, face) circle(d = oled_hole_diameter, $fn = 24);
    }
    block(oled_pins_centre, oled_pins_pitch * [4, 1], board_top, oled_pins_height);
}

module glass() {
    below = oled_standoff + oled_thickness;
    block(oled_glass_centre, oled_glass_size, board_top + below, oled_height - below);
}

module sheet() block(oled_active_centre, sheet_size, ceiling, sheet_size.z);

module standoffs() drilled(holes) at(holes) slab(pi_top, board_z) circle(d = standoff_flats / cos(30), $fn = 6);

module socket_head() difference() {
    screw();
    slab(-1, 1) circle(d = 1.7, $fn = 6);
}

module back_screws() at(holes, back_sink) socket_head();

module front_screws() at(holes, face - front_sink) mirror([0, 0, 1]) socket_head();

// Space that must stay empty.
module plug_path() translate([usb_x, 0, usb_z]) along_y(-20, -usb_reach) rounded(plug_size, 2);

module card_path() translate([-20, card_y - card_size.y / 2, pi_top + fit])
    cube([20 - card_reach, card_size.y, card_size.z]);

module pin_path() at([reset_centre]) slab(-10, reset_z) circle(d = pinhole);

module sight_line() block(oled_active_centre, oled_active_size, board_top + oled_height, 20);

module sound_path() at([buzzer_centre]) slab(board_top + buzzer_height, face + 1) circle(d = 1);
