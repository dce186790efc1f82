#include <Canvas/Canvas.mqh>
#include <ChartObjects/ChartObjectsLines.mqh>
#include <ChartObjects/ChartObjectsTxtControls.mqh>
#include "Expect.mqh"

void ObjectsRememberTheirProperties() {
  CChartObjectButton button;
  EXPECT(button.Create(0, "button", 0, 10, 20, 80, 30) && button.Description("Close all"));
  EXPECT(button.Y_Distance() == 20 && button.X_Size() == 80 && button.Description() == "Close all");
  EXPECT(ObjectGetInteger(0, "button", OBJPROP_TYPE) == OBJ_BUTTON && !button.State());
  CChartObjectHLine line;
  EXPECT(line.Create(0, "line", 0, 1.25) && line.ShiftObject(0, 0.5) && line.Price(0) == 1.75);
  line.Detach();
}

void OnStart() {
  ObjectsRememberTheirProperties();
  EXPECT(ObjectFind(0, "button") < 0 && ObjectFind(0, "line") == 0);
  CCanvas canvas;
  EXPECT(canvas.CreateBitmapLabel("panel", 5, 5, 40, 30) && canvas.Height() == 30 && ObjectFind(0, "panel") == 0);
  canvas.Destroy();
  EXPECT(ObjectFind(0, "panel") < 0);
  EXPECT(XRGB(1, 2, 3) == 0xFF010203 && COLOR2RGB(clrRed) == 0xFFFF0000);
  Print("finished");
}
