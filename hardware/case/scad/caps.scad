// The six caps, each standing on z = 0, and the power button. No two caps share an outline.

module star(points, outer, inner)
    polygon([for (i = [0:2 * points - 1]) (i % 2 ? inner : outer) * [sin(180 * i / points), cos(180 * i / points)]]);

module soften(radius) offset(radius, $fn = 24) offset(delta = -radius) children();

module cap_outline(key) scale(cap_size / 12) {
    if (key == 1) circle(6);                                         // red: a ball
    if (key == 2) soften(1) intersection() {                         // cautious: a shield
        intersection_for (side = [-1, 1]) translate([side * 3.6, 2.5]) circle(9.6, $fn = 72);
        translate([0, -3.7]) square(20, center = true);
    }
    if (key == 3) soften(0.6) circle(6.9, $fn = 6);                  // black: a hexagon
    if (key == 4) soften(1) circle(7.6, $fn = 4);                    // green: a diamond
    if (key == 5) soften(0.4) star(8, 7.7, 5.2);                     // aggressive: a burst
    if (key == 6) rounded([11.4, 11.4], 1.2);                        // white: a square
}

// The outline with its tab, which points at the screen.
module cap_keyed(key) {
    cap_outline(key);
    intersection() {
        translate([0, cap_key[1]]) cap_outline(key);
        translate([-cap_key[0] / 2, 0]) square([cap_key[0], cap_size]);
    }
}

module cap_skirt(key) offset(cap_flange[0], $fn = 24) hull() cap_outline(key);

// The radius of the sphere that rises by `cap_relief` over `reach`.
function bulge(reach) = (reach * reach + cap_relief * cap_relief) / (2 * cap_relief);

// A shallow lens, `cap_relief` deep, with its pole at the origin and its rim above.
module lens(reach) rotate_extrude($fn = 40) polygon(concat(
    [for (r = [0:reach / 6:reach + tiny]) [r, bulge(reach) - sqrt(pow(bulge(reach), 2) - r * r)]],
    [[reach, cap_height], [0, cap_height]]
));

module cap_top(key) {
    low = cap_height - cap_relief;
    if (key == 1) intersection() {                                   // domed
        slab(0, cap_height) cap_outline(key);
        translate([0, 0, cap_height]) mirror([0, 0, 1]) lens(cap_size / 2 + fit);
    } else if (key == 2) difference() {                              // dished and smooth
        slab(0, cap_height) cap_outline(key);
        translate([0, 0.8, low + tiny]) lens(cap_size * 0.41);
    } else if (key == 5) {                                           // a tooth on every point
        slab(0, low) cap_outline(key);
        for (a = [0:45:359]) rotate(a) translate([0, cap_size * 0.43, low - tiny])
            cylinder(cap_relief + tiny, d1 = 1.9, d2 = 1, $fn = 12);
    } else if (key == 6) difference() {                              // a raised border
        slab(0, cap_height) cap_outline(key);
        slab(low, cap_height + 1) offset(delta = -1.1) cap_outline(key);
    } else slab(0, cap_height) cap_outline(key);
}

function numeral_z(key) = cap_height - engraving - (key == 1 ? 0.2 : key == 3 || key == 4 ? 0 : cap_relief);

module numeral(key) translate([0, key == 2 ? 0.8 : 0]) lettering(str(key), cap_size * 0.44);

module cap(key) difference() {
    union() {
        slab(0, cap_flange[1]) cap_skirt(key);
        slab(0, cap_flange[1] + cap_key[2]) cap_keyed(key);
        cap_top(key);
    }
    slab(numeral_z(key), cap_height + 1) numeral(key);
}

// What a paint pen leaves in the numeral.
module cap_paint(key) slab(numeral_z(key), numeral_z(key) + engraving * 0.7) numeral(key);

// The cap's hole through the front, in place.
module cap_hole(key) {
    slab(collar_z - 1, face + 1) offset(delta = cap_fit) cap_outline(key);
    slab(collar_z - 1, collar_z + cap_key[2] + fit) offset(delta = cap_fit) cap_keyed(key);
    if (key == 5)  // A hull would fill in the burst's points, so its bevel is the outline, scaled.
        translate([0, 0, face - cap_well]) linear_extrude(cap_well + tiny, scale = 1 + cap_well / (cap_size * 0.65))
            offset(delta = cap_fit + tiny) cap_outline(key);
    else hull() for (rise = [0, cap_well])
        slab(face - cap_well + rise, face + 1) offset(cap_fit - tiny + rise * 0.95, $fn = 24) cap_outline(key);
}

// Carries a press through the wall to the PiSugar's button. Its flange, inside, keeps it in.
module pusher() {
    slab(0, pusher_base) square(pusher_face + [2 * pusher_flange, 0], center = true);
    slab(0, pusher_base + wall - pusher_recess) octagon(pusher_face, 0.6);
}

module pusher_in_place()
    translate([power_x, pusher_base - side_gap, pusher_z]) rotate([90, 0, 0]) pusher();
