#version 440

void main() {}
