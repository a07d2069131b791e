#include "core/base/vec.h"

zp_transform zp_transform_identity(void)
{
    return zp_transform_scaling((zp_vec3){1, 1, 1});
}

zp_transform zp_transform_translation(zp_vec3 offset)
{
    return (zp_transform){{{1, 0, 0, offset.x}, {0, 1, 0, offset.y}, {0, 0, 1, offset.z}}};
}

zp_transform zp_transform_scaling(zp_vec3 factors)
{
    return (zp_transform){{{factors.x, 0, 0, 0}, {0, factors.y, 0, 0}, {0, 0, factors.z, 0}}};
}

/* Rodrigues' formula. Quarter turns are exact, so that upright walls stay upright. */
zp_transform zp_transform_rotation(zp_vec3 axis, double degrees)
{
    const zp_vec3 u = zp_unit(axis);
    double c = cos(zp_radians(fmod(degrees, 360))), s = sin(zp_radians(fmod(degrees, 360)));
    if (fmod(degrees, 90) == 0) {
        c = round(c);
        s = round(s);
    }
    const double k = 1 - c;
    return (zp_transform){{
        {c + u.x * u.x * k, u.x * u.y * k - u.z * s, u.x * u.z * k + u.y * s, 0},
        {u.y * u.x * k + u.z * s, c + u.y * u.y * k, u.y * u.z * k - u.x * s, 0},
        {u.z * u.x * k - u.y * s, u.z * u.y * k + u.x * s, c + u.z * u.z * k, 0},
    }};
}

zp_transform zp_transform_rotation_xyz(zp_vec3 degrees)
{
    const zp_transform x = zp_transform_rotation((zp_vec3){1, 0, 0}, degrees.x);
    const zp_transform y = zp_transform_rotation((zp_vec3){0, 1, 0}, degrees.y);
    const zp_transform z = zp_transform_rotation((zp_vec3){0, 0, 1}, degrees.z);
    return zp_transform_then(zp_transform_then(x, y), z);
}

zp_transform zp_transform_then(zp_transform first, zp_transform second)
{
    zp_transform both;
    for (int i = 0; i < 3; i++) {
        const double *by = second.m[i];
        for (int j = 0; j < 4; j++)
            both.m[i][j] = by[0] * first.m[0][j] + by[1] * first.m[1][j] + by[2] * first.m[2][j];
        both.m[i][3] += by[3];
    }
    return both;
}

static zp_vec3 row(const zp_transform *transform, int i)
{
    return (zp_vec3){transform->m[i][0], transform->m[i][1], transform->m[i][2]};
}

zp_vec3 zp_transform_direction(const zp_transform *transform, zp_vec3 direction)
{
    return (zp_vec3){zp_dot(row(transform, 0), direction), zp_dot(row(transform, 1), direction),
                     zp_dot(row(transform, 2), direction)};
}

zp_vec3 zp_transform_point(const zp_transform *transform, zp_vec3 point)
{
    const zp_vec3 offset = {transform->m[0][3], transform->m[1][3], transform->m[2][3]};
    return zp_add(zp_transform_direction(transform, point), offset);
}

double zp_transform_determinant(const zp_transform *transform)
{
    return zp_dot(row(transform, 0), zp_cross(row(transform, 1), row(transform, 2)));
}

/* The cofactor matrix is the inverse transpose times the determinant, and needs no division. */
zp_vec3 zp_transform_normal(const zp_transform *transform, zp_vec3 normal)
{
    const zp_vec3 x = row(transform, 0), y = row(transform, 1), z = row(transform, 2);
    const zp_vec3 turned = {zp_dot(zp_cross(y, z), normal), zp_dot(zp_cross(z, x), normal),
                            zp_dot(zp_cross(x, y), normal)};
    return zp_unit(zp_scale(turned, zp_transform_determinant(transform) < 0 ? -1 : 1));
}
