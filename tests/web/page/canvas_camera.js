// A phone's camera that shows whatever `showToTheCamera` was last given, as a JPEG in base64.
(() => {
  const canvas = document.createElement("canvas");
  let picture;

  function draw() {
    if (canvas.width !== picture.width) Object.assign(canvas, { width: picture.width, height: picture.height });
    canvas.getContext("2d").drawImage(picture, 0, 0);
  }

  let again;
  window.showToTheCamera = async (jpeg) => {
    const bytes = Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0));
    const next = await createImageBitmap(new Blob([bytes], { type: "image/jpeg" }));
    picture?.close();
    picture = next;
    draw();
    clearInterval(again);
    again = setInterval(draw, 200); // A canvas gives a frame only when it is drawn on.
  };
  navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
})();
