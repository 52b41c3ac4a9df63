#!/bin/sh
# Writes a LaTeX article with the slopes of a game, and a figure for it, into the current folder.
#
# Usage: typeset.sh [GAME]      Set SLOPES to the program if it is not on the PATH.
# Then:  pdflatex slopes.tex
set -eu
slopes=${SLOPES:-slopes}
game=${1:-'(2,3)GDN_2'}

answer=$("$slopes" solve "$game" --digits 12 --format latex)
"$slopes" plot "$game" --kind ratio -o slopes.png
cat > slopes.tex <<END
\\documentclass{article}
\\usepackage{amsmath,graphicx}
\\begin{document}
$answer
\\begin{center}\\includegraphics[width=0.8\\textwidth]{slopes.png}\\end{center}
\\end{document}
END
