import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from quantgui.gui.window import MainWindow
from tests.gui.driver import Driver


@pytest.fixture
def launch(qtbot, tmp_path):
    """Starts a real window with its own settings folder, and gives its driver."""
    QApplication.setStyle("Fusion")
    started = []

    def start(path=None):
        preferences = QSettings(str(tmp_path / "preferences" / "quantgui.ini"), QSettings.Format.IniFormat)
        driver = Driver(MainWindow(preferences), qtbot)
        started.append(driver)
        driver.window.resize(1280, 720)
        with qtbot.waitActive(driver.window):
            driver.window.show()
        if path:
            driver.open(path)
        return driver

    yield start
    for driver in started:
        driver.quit()


@pytest.fixture
def photo_file(photo, tmp_path):
    path = tmp_path / "astronaut.png"
    Image.fromarray(np.asarray(photo)).save(path)
    return path


@pytest.fixture
def app(launch, photo_file):
    """A window with the photograph open and its result on screen."""
    return launch(photo_file)
