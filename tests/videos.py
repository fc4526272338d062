"""Video files, whole and harmed."""

import struct

import cv2


def write_video(path, pictures, fps=30, codec="MJPG"):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*codec), fps, pictures[0].shape[1::-1])
    for picture in pictures:
        writer.write(picture)
    writer.release()
    return path


def damage(path, start, end):
    """Blanks the bytes between two shares of the file."""
    data = bytearray(path.read_bytes())
    first, last = round(start * len(data)), round(end * len(data))
    data[first:last] = bytes(last - first)
    path.write_bytes(data)


def claim_size(path, width, height):
    """In every header of an MJPEG AVI of 64 by 48."""
    data = path.read_bytes().replace(struct.pack("<II", 64, 48), struct.pack("<II", width, height))
    path.write_bytes(data.replace(struct.pack(">BHH", 8, 48, 64), struct.pack(">BHH", 8, height, width)))
