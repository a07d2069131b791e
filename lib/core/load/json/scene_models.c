#include "core/load/json/scene_models.h"

#include <string.h>
#include <sys/stat.h>

#include "core/load/json/scene_shapes.h"
#include "core/load/text/text.h"

/* Looking into a file that is named only once means parsing it twice, so it is done for small ones
 * alone. A larger scene file is surveyed when it is read. */
enum { SMALL_FILE = 1 << 16 };

typedef struct zp_named_files {
    json_t *by_key; /* numbers in `list` */
    ZP_ARRAY(zp_named_file *) list;
} zp_named_files;

typedef struct survey {
    zp_load_size total; /* with what the scene holds already */
    bool repeating;     /* within a scene file that is named more than once */
} survey;

/* The same however the path spells the folder. The folder counts, and not only the file, as the
 * names within the file are relative to it. */
typedef struct file_key {
    char text[384];
} file_key;

static bool key_of(const char *path, file_key *key)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    char folder[4096];
    struct stat status;
    return snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path) <
               (int)sizeof folder &&
           stat(folder, &status) == 0 &&
           snprintf(key->text, sizeof key->text, "%ju %ju %s", (uintmax_t)status.st_dev,
                    (uintmax_t)status.st_ino, name) < (int)sizeof key->text;
}

static zp_named_file *look_up(const zp_named_files *files, const file_key *key)
{
    const json_t *number = files ? json_object_get(files->by_key, key->text) : NULL;
    return number ? files->list.items[json_integer_value(number)] : NULL;
}

zp_named_file *zp_named_file_at(zp_loader *loader, const char *path)
{
    file_key key;
    return key_of(path, &key) ? look_up(zp_outermost(loader)->named_files, &key) : NULL;
}

static zp_named_file *find_or_add(zp_loader *loader, const file_key *key)
{
    zp_loader *outermost = zp_outermost(loader);
    if (!outermost->named_files)
        outermost->named_files = zp_alloc_zeroed(1, sizeof(zp_named_files), loader->error);
    zp_named_files *files = outermost->named_files;
    zp_named_file *file = look_up(files, key);
    if (file || !files || !ZP_RESERVE(files->list, files->list.count + 1, loader->error) ||
        !(file = zp_alloc_zeroed(1, sizeof *file, loader->error)))
        return file;
    files->list.items[files->list.count++] = file;
    return zp_remember(loader, &files->by_key, key->text, strlen(key->text), files->list.count - 1)
               ? file
               : NULL;
}

void zp_named_files_destroy(zp_named_files *files)
{
    if (!files)
        return;
    for (size_t i = 0; i < files->list.count; i++) {
        json_decref(files->list.items[i]->scene_file);
        zp_scene_destroy(files->list.items[i]->original.scene);
        free(files->list.items[i]);
    }
    free(files->list.items);
    json_decref(files->by_key);
    free(files);
}

static bool count(survey *work, const zp_loader *loader, zp_load_size size, zp_load_size *sum)
{
    zp_load_size_add(sum, &size, 1);
    zp_load_size_add(&work->total, &size, 1);
    return zp_load_check_size(loader, &work->total);
}

static bool survey_objects(survey *work, const zp_json *holder, int depth, zp_load_size *sum);

/* `file->surveyed` says afterwards whether it is a scene file. */
static bool survey_if_scene_file(survey *work, zp_loader *parent, const char *path,
                                 zp_named_file *file, zp_load_size *sum)
{
    zp_loader loader = zp_loader_within(parent, path);
    zp_json root = {.loader = &loader};
    const bool outer = work->repeating, repeated = outer || file->mentioned;
    file->mentioned = true;
    bool succeeded = zp_loader_open(&loader);
    if (succeeded && loader.size > 0 && (repeated || loader.size <= SMALL_FILE))
        succeeded = zp_parse_if_scene_file(&loader, &root.value);
    if (root.value) {
        zp_load_size size = {0};
        work->repeating = repeated;
        succeeded = survey_objects(work, &root, 0, &size);
        work->repeating = outer;
        zp_load_size_add(sum, &size, 1);
        file->surveyed = true;
        if (succeeded && repeated) {
            file->scene_file = json_incref(root.value);
            file->size = size;
        }
        json_decref(root.value);
    }
    return zp_loader_close(&loader, succeeded);
}

static bool survey_file(survey *work, zp_loader *loader, const char *path, zp_load_size *sum)
{
    file_key key;
    if (!key_of(path, &key))
        return true;
    zp_named_file *file = find_or_add(loader, &key);
    if (!file || !count(work, loader, (zp_load_size){.files = 1}, sum))
        return false;
    if (file->scene_file || file->original.scene)
        return count(work, loader, file->size, sum);

    const bool mentioned = file->mentioned;
    if (zp_word_among(zp_extension_of(path), ZP_JSON_EXTENSIONS) &&
        !survey_if_scene_file(work, loader, path, file, sum))
        return false;
    file->mentioned = true;
    if (file->surveyed || !(mentioned || work->repeating))
        return true;
    if (!zp_read_original(loader, path, &file->original))
        return false;
    file->size = zp_load_size_of(file->original.scene);
    if (mentioned && !file->built)
        zp_load_size_add(&work->total, &file->size, 1); /* its first mention counted as nothing */
    return count(work, loader, file->size, sum);
}

static bool survey_model(survey *work, const zp_json *model, zp_load_size *sum)
{
    char *path = zp_loader_resolve(model->loader, json_string_value(model->value));
    const bool succeeded = path && survey_file(work, model->loader, path, sum);
    free(path);
    if (!succeeded)
        zp_json_blame(model);
    return succeeded;
}

static bool survey_objects(survey *work, const zp_json *holder, int depth, zp_load_size *sum)
{
    const zp_json list = zp_json_member(holder, "objects");
    for (size_t i = 0; depth < ZP_MAX_OBJECT_DEPTH && i < json_array_size(list.value); i++) {
        const zp_json object = zp_json_item(&list, i), model = zp_json_member(&object, "model");
        if (!count(work, object.loader, zp_size_of_shape(object.value), sum) ||
            (json_is_string(model.value) && !survey_model(work, &model, sum)) ||
            !survey_objects(work, &object, depth + 1, sum))
            return false;
    }
    return true;
}

bool zp_survey_scene_file(const zp_json *root)
{
    zp_loader *outermost = zp_outermost(root->loader);
    const size_t files_opened = outermost->files_opened;
    survey work = {.total = zp_load_size_of(root->loader->scene)};
    zp_load_size size = {0};
    const bool succeeded = survey_objects(&work, root, 0, &size);
    outermost->files_opened = files_opened; /* each is opened again when its turn comes */
    return succeeded;
}
